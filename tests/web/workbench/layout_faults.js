// What makes a page hard to use at its present width: sideways scrolling, narrow text and small targets.
(smallest) => {
  const NARROWEST = 130;
  const shown = (selector) =>
    [...(document.querySelector("dialog") ?? document.body).querySelectorAll(selector)].filter(
      (each) => each.checkVisibility() && !each.closest(".unseen, svg, .CodeMirror"),
    );
  const named = (each) => `<${each.localName} class="${each.className}"> ${each.textContent.slice(0, 40)}`;
  const scrollsSideways = (each) =>
    each.scrollWidth > each.clientWidth + 1 &&
    (each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowX));

  function isNarrow(each) {
    const { display, fontSize } = getComputedStyle(each);
    const { width, height } = each.getBoundingClientRect();
    if (display === "inline" || !width || width >= NARROWEST || height < 3 * parseFloat(fontSize)) return false;
    const range = new Range();
    range.selectNodeContents(each);
    const lines = new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom / 10)));
    return lines.size > 2 && each.textContent.length > 30;
  }

  function isSmall(each) {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    const isText = each.matches("a:not(.button, .views a, .index > a, .ranking a)");
    return isText ? height < 23.5 : Math.min(width, height) < smallest - 0.5;
  }

  const frames = [document.documentElement, ...document.querySelectorAll("dialog"), ...shown(":not(.table, pre)")];
  const targets = "a[href], button, input, select, textarea, summary, [role=option], [role=treeitem]";
  return [
    ...frames.filter(scrollsSideways).map((each) => `scrolls sideways: ${named(each)}`),
    ...shown(":not(th)").filter(isNarrow).map((each) => `narrow text: ${named(each)}`),
    ...shown(targets).filter(isSmall).map((each) => `small target: ${named(each)}`),
  ];
}
