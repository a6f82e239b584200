// The map's colours on a dark page. Hues stay and lightness is turned round, so a stronger value still stands out more.

export const onDark = (fill) => `oklch(from ${fill} calc(1.12 - 0.85 * l) c h)`;

/** Black or white, whichever is more legible on `onDark(fill)`. */
export const inkOnDark = (fill) => `oklch(from ${fill} clamp(0, (l - 0.635) * 1000, 1) 0 0)`;

/** For a style, which then follows the page. */
export const themed = (fill) => `light-dark(${fill}, ${onDark(fill)})`;
