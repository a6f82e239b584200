import { heading } from "../frame/parts.js";

export default function show(page) {
  page.append(heading("Start"));
}
