// Reading a screenshot. The browser decodes it, and the engine gets only its pixels.

import { base64, chooseFiles } from "../dom.js";
import { today } from "../format.js";
import { run } from "../requests.js";
import { gameRead } from "../state/game.js";
import { KINDS } from "../state/kinds.js";
import { changeGame, currentGame, remember, view } from "../store.js";
import { button } from "./parts.js";

/** @typedef {{id: string, rows: string[], sure: boolean, doubtful: Place[], notes: string[]}} Reading */

const LONGEST_SIDE = { one: 1400, many: 2600 };
const MOST_MEGABYTES = 40;

/** @param {File} file @param {number} side */
async function pixelsOf(file, side) {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`The picture is larger than the limit of ${MOST_MEGABYTES} MB.`);
  const image = await createImageBitmap(file).catch(() => {
    const heic = /hei[cf]$/i.test(file.type || file.name);
    throw new Error(
      heic
        ? "This browser cannot open HEIC. Take a screenshot of the picture, or save it as JPEG."
        : `${file.name} is damaged, or is not a picture.`,
    );
  });
  const scale = Math.min(1, side / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((length) => Math.max(1, Math.round(length * scale)));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  Object.assign(pen, { imageSmoothingQuality: "high", fillStyle: "white" }).fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return { width, height, base64: await base64(new Blob([pen.getImageData(0, 0, width, height).data])) };
}

/** Undo brings back the game that it replaces. @param {Reading} reading */
function putOnBoard(reading) {
  view.doubt = reading.notes.join(" ") || null;
  changeGame((old) => gameRead(old, reading, today()), reading.id);
  remember("player", { game: reading.id });
}

/** Several files are parts of one game. It goes to `use`, or else to Help. @param {File[]} files @param {(reading: Reading) => void} [use] */
export function readPictures(files, use) {
  const { id: current } = currentGame();
  const kind = KINDS[current];
  const side = kind.boards > 1 || files.length > 1 ? LONGEST_SIDE.many : LONGEST_SIDE.one;
  const model = kind.own && !use ? kind.model : null;
  const fields = Promise.all(files.map((file) => pixelsOf(file, side))).then((pictures) => ({ pictures, model }));
  if (!use) location.hash = "#/play";
  const job = run("picture", "read", fields, (reply) => {
    // A picture cannot tell Sequence or Absurdle from their plain games, so the game on show has the first claim.
    const fits = !use && kind.boards === reply.boards && !kind.grid && kind.model === (model ?? reply.model ?? "");
    const id = fits ? current : (reply.model ?? reply.game);
    if (!reply.rows.length) job.error = new Error("The picture shows a board with no guesses.");
    else if (!id)
      job.error = new Error(
        `The picture shows ${reply.boards} boards, which is no whole game. Choose pictures of all its boards together.`,
      );
    else (use ?? putOnBoard)({ ...reply, id });
  });
  // The same pixels would only be refused again.
  job.retry = () => choosePictures(use);
}

/** @param {(reading: Reading) => void} [use] */
const choosePictures = (use) => chooseFiles((files) => readPictures(files, use), "image/*", true);

/** @param {(reading: Reading) => void} [use] */
export const pictureButton = (use, label = "Read a screenshot") =>
  button(label, () => choosePictures(use), { "aria-label": "Read a screenshot" });
