/** Colours and typing habits for `.rules` files. */
import { KEYWORDS, RESERVED_WORDS } from "../../../../language/index";
import { languages } from "./monaco";

export const LANGUAGE = "rules";

const WORD = /[\p{L}_][\p{L}\p{N}_]*/u;
const DECLARED = "rule|phase|turn|action|ending|measure|amend last|amend|before|after|instead of|forbid";

languages.register({ id: LANGUAGE, extensions: [".rules"] });

languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: "//" },
  brackets: [
    ["{", "}"],
    ["[", "]"],
    ["(", ")"],
  ],
  autoClosingPairs: [
    { open: "{", close: "}" },
    { open: "[", close: "]" },
    { open: "(", close: ")" },
    { open: '"', close: '"', notIn: ["string", "comment"] },
  ],
  wordPattern: /[\p{L}\p{N}_]+/u,
});

languages.setMonarchTokensProvider(LANGUAGE, {
  unicode: true,
  reserved: RESERVED_WORDS,
  keywords: KEYWORDS,
  tokenizer: {
    root: [
      [/\/\/\/.*/, "comment.doc"],
      [/\/\/.*/, "comment"],
      [/"""/, "string", "@raw"],
      [/"(?=.)/, "string", "@text"],
      [/\d*[dD](?:\d+|F|%(?!\s*\d))(?:(?:kh|kl|dh|dl|ro|r)\d*|!(?!=))*(?![\p{L}\p{N}_])/u, "number"],
      [/\d+/, "number"],
      [new RegExp(`^(\\s*)(${DECLARED})( +)(${WORD.source})`, "u"), ["", "keyword", "", "call"]],
      [/\.\./, "operator"],
      [/(\.)([\p{Ll}_][\p{L}\p{N}_]*)/u, ["operator", "identifier"]],
      [/\p{Lu}[\p{L}\p{N}_]*/u, "type"],
      [new RegExp(`${WORD.source}(?=\\()`, "u"), { cases: { "@reserved": "keyword", "@default": "call" } }],
      // Any keyword that isn't reserved is also a fair name, and then stands before one of these.
      [
        new RegExp(`${WORD.source}(?=[.,:;)\\]]|\\s*(?:[-+=!<>]=|[=*/%<>+]))`, "u"),
        { cases: { "@reserved": "keyword", "@default": "identifier" } },
      ],
      [WORD, { cases: { "@reserved": "keyword", "@keywords": "keyword", "@default": "identifier" } }],
      [/[-+*/%=<>!?|:]+/, "operator"],
    ],
    // Text ends with its line, so that an open quote doesn't colour the rest of the file.
    text: [
      [/"/, "string", "@pop"],
      [/(?:\\.|\{[^}]*\}|.)$/, "string", "@pop"],
      [/\\./, "string"],
      [/\{[^}]*\}/, "identifier"],
      [/./, "string"],
    ],
    raw: [
      [/"""/, "string", "@pop"],
      [/./, "string"],
    ],
  },
});
