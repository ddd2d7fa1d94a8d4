// Reading a screenshot into the Play screen. The browser decodes it, and the engine gets only its pixels.

import { base64, chooseFiles } from "../dom.js";
import { today } from "../format.js";
import { run } from "../requests.js";
import { isOver, newGame, rowsFrom } from "../state/game.js";
import { KINDS } from "../state/kinds.js";
import { changeGame, currentGame, remember, view } from "../store.js";
import { button } from "./parts.js";
import { reviewGame } from "./turn.js";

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

/** Several files are parts of one game. Undo brings back the game that they replace. @param {File[]} files */
export function readPictures(files) {
  const [reviewing, kind] = [location.hash.startsWith("#/review"), KINDS[currentGame().id]];
  const side = kind.boards > 1 || files.length > 1 ? LONGEST_SIDE.many : LONGEST_SIDE.one;
  const fields = Promise.all(files.map((file) => pixelsOf(file, side))).then((pictures) => ({ pictures }));
  location.hash = "#/play";
  const job = run("picture", "read", fields, ({ rows, sure, doubtful, game, boards, notes }) => {
    const id = kind.boards === boards && !kind.grid && !kind.model ? currentGame().id : game;
    if (!id)
      return void (job.error = new Error(
        `The picture shows ${boards} boards, which is no whole game. Choose pictures of all its boards together.`,
      ));
    view.doubt = notes.join(" ") || null;
    changeGame(
      (old) => newGame(old, { rows: rowsFrom(id, rows), doubts: sure ? null : doubtful, played: today() }),
      id,
    );
    remember("player", { game: id });
    if (reviewing && sure && isOver(currentGame())) reviewGame(currentGame());
  });
}

export const pictureButton = () => button("Read a screenshot", () => chooseFiles(readPictures, "image/*", true));
