// A review to share: as text, as a link, or as an image with no letters.

import { download, h } from "../dom.js";
import { isLocal } from "../requests.js";
import { show, view } from "../store.js";
import { button, card, select } from "./parts.js";

/** @typedef {{caption: string, headline: string, steps: {text: string, share: number}[]}} Outline */

const STYLES = [
  ["plain", "No words"],
  ["reddit", "Reddit spoiler tags"],
  ["discord", "Discord spoiler tags"],
];

/** The result as a picture with no letters. @param {Api.Review} review @param {Outline} outline */
function image(review, { caption, headline, steps }) {
  const [WIDTH, MARGIN, TILE, LINE, TOP] = [720, 48, 48, 56, 230];
  const canvas = new OffscreenCanvas(WIDTH, TOP + LINE * review.rows.length + 130);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(document.documentElement);
  /** @type {Record<string, string>} */
  const colours = { g: style.getPropertyValue("--green"), y: style.getPropertyValue("--yellow") };
  /** @param {string} colour @param {[number, number, number, number]} place */
  const box = (colour, ...place) => {
    Object.assign(pen, { fillStyle: colour }).beginPath();
    pen.roundRect(...place, 6);
    pen.fill();
  };
  /** @param {string} text @param {number} x @param {number} y */
  const write = (text, x, y, size = 26, fillStyle = "#f2f1ec") =>
    Object.assign(pen, { font: `600 ${size}px ${style.fontFamily}`, fillStyle }).fillText(text, x, y);
  box("#15171a", -9, -9, WIDTH + 18, canvas.height + 18);
  write(caption, MARGIN, 72, 24, "#a9afb5");
  write(headline, MARGIN, 130, 48);
  const left = MARGIN + LINE * review.rows[0].word.length + 16;
  write("Still plausible", MARGIN, TOP - 22, 24, "#a9afb5");
  steps.forEach(({ text, share }, at) => {
    const [y, width, feedback = ""] = [
      TOP + LINE * (at - 1),
      share * (WIDTH - left - MARGIN - 90),
      review.rows[at - 1]?.feedback,
    ];
    if (feedback.includes(",")) write(`Guess ${at}`, MARGIN, y + 34);
    else [...feedback].forEach((mark, place) => box(colours[mark] ?? "#44494f", MARGIN + LINE * place, y, TILE, TILE));
    if (width) box("#7f8b99", left, y + 14, width, 20);
    write(text, left + (width && width + 12), y + 34);
  });
  write(`Skill ${review.skill}    Luck ${review.luck}`, MARGIN, canvas.height - 52, 34);
  write("fivefold", WIDTH - 145, canvas.height - 52, 24, "#a9afb5");
  return canvas.convertToBlob();
}

/** @param {Api.Review} review @param {Outline} outline */
async function sendImage(review, outline) {
  const file = new File([await image(review, outline)], "fivefold.png", { type: "image/png" });
  const save = () => download(file.name, file, file.type);
  if (!navigator.canShare?.({ files: [file] })) return save();
  await navigator.share({ files: [file] }).catch((error) => error.name === "AbortError" || save());
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    show({ clipboard: { text, told: "Copied." } });
  } catch {
    show({ clipboard: { text, told: "The browser refused. Select the text and copy it." } });
  }
}

/** The whole address of a fragment. It leaves out the query, which may hold the server's key. @param {string} link */
export const addressOf = (link) => location.origin + location.pathname + link;

/** The buttons that send or copy a text with a link in it. @param {string} text @param {...Child} others */
export function sending(text, ...others) {
  const send = () => navigator.share({ text }).catch((error) => error.name === "AbortError" || void copy(text));
  return [
    h(
      "div.actions",
      "share" in navigator && button("Share", send, { class: "primary" }),
      button("Copy", () => copy(text)),
      others,
      h("span.small", { role: "status" }, view.clipboard && text.includes(view.clipboard.text) && view.clipboard.told),
    ),
    isLocal() && h("p.small", "The address is your own computer’s. Others can paste the link into their fivefold."),
  ];
}

/** @param {Api.Review} review @param {Outline} outline */
export function shareCard(review, outline) {
  const style = view.style ?? "plain";
  const link = review.link && addressOf(review.link);
  const text = [review.share[style], link].filter(Boolean).join("\n");
  return card(
    "Share",
    h("pre", text),
    link && h("p.small", "The link opens this review. It shows no words, and asks before it could spoil the puzzle."),
    select("Style", STYLES, style, (chosen) => show({ style: chosen })),
    sending(
      text,
      link && button("Copy the link", () => copy(link)),
      button("Share an image", () => sendImage(review, outline)),
    ),
  );
}
