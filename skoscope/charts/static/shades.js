// The map's colours on a dark page. Hues stay and lightness is turned round, so a stronger value still stands out more.

export const onDark = (fill) => `oklch(from ${fill} calc(0.25 + 0.66 * pow(max(0, 1 - l), 0.7)) c h)`;

/** Black or white, whichever is more legible on `onDark(fill)`. */
export const inkOnDark = (fill) => `oklch(from ${fill} clamp(0, (l - 0.63) * 1000, 1) 0 0)`;

/** For a style, which then follows the page. */
export const themed = (fill) => `light-dark(${fill}, ${onDark(fill)})`;
