const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/gu;

/** In the columns of a font of fixed width. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...text.replace(/[\p{M}\p{Cf}]/gu, "").replace(WIDE, "  ")].length;
}
