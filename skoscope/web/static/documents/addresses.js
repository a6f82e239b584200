// Where a document is shown.
import { here, href } from "../frame/router.js";

export const documentHref = (id, choices = {}) => href("search", { document: id, ...choices, ...here() });
