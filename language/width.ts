const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303F\uFF01-\uFF60]/gu;

/** A text's width in the columns of a fixed-width font. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : [...text.replace(/[\p{M}\p{Cf}]/gu, "").replace(WIDE, "  ")].length;
}
