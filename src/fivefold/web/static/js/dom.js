// Views describe elements with `h`, and `patch` changes only what differs from their last description.

const SVG_TAGS = new Set(["svg", "path", "polyline", "line"]);
const PROPERTIES = /^(on.*|value|checked)$/;

/** @type {WeakMap<Node, View | string>} */
const drawn = new WeakMap();

/**
 * `h("p.small", { id: "x" }, "text")`. The attributes may be left out, and so may any child that is false or null.
 * `class` is a name, or an object that says which names apply.
 * @param {string} selector
 * @param {...(Child | Attributes)} rest
 * @returns {View}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const [first] = rest;
  const given = first && typeof first === "object" && !Array.isArray(first) && !("tag" in first);
  const attributes = /** @type {Attributes} */ (given ? { .../** @type {object} */ (rest.shift()) } : {});
  const more = attributes.class;
  const named = more && typeof more === "object" ? Object.keys(more).filter((name) => more[name]) : [more];
  attributes.class = [...classes, ...named].filter(Boolean).join(" ") || null;
  const children = /** @type {any[]} */ (rest).flat(Infinity).filter((child) => child || child === 0);
  return { tag, attributes, children: children.map((child) => (typeof child === "object" ? child : String(child))) };
}

/** @param {Element} parent @param {(View | string)[]} children */
export function patch(parent, children) {
  /** @param {View | string | undefined} view */
  const identity = (view) => (typeof view === "object" ? `${view.tag} ${view.attributes.key}` : typeof view);
  const spare = [...parent.childNodes];
  const nodes = children.map((view) => {
    const at = spare.findIndex((node) => identity(drawn.get(node)) === identity(view));
    if (at >= 0) return spare.splice(at, 1)[0];
    if (typeof view === "string") return document.createTextNode(view);
    const namespace = SVG_TAGS.has(view.tag) ? "2000/svg" : "1999/xhtml";
    return document.createElementNS(`http://www.w3.org/${namespace}`, view.tag);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    refresh(node, children[index]);
  });
}

/** @param {any} node @param {View | string} view */
function refresh(node, view) {
  const old = drawn.get(node);
  drawn.set(node, view);
  if (typeof view === "string") {
    if (old !== view) node.data = view;
    return;
  }
  patch(node, view.children);
  const before = typeof old === "object" ? old.attributes : {};
  for (const name of Object.keys({ ...before, ...view.attributes })) {
    const value = view.attributes[name];
    // A list's options may come after its value.
    if (name === "key" || (value === before[name] && !(name === "value" && view.tag === "select"))) continue;
    if (PROPERTIES.test(name)) {
      if (node[name] !== value) node[name] = value ?? null;
    } else if (name.startsWith("--")) node.style.setProperty(name, value ?? "");
    else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content, type = "text/plain") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(files: File[]) => void} use */
export function chooseFiles(use, accept = "", multiple = false) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.onchange = () => input.files?.length && use([...input.files]);
  input.click();
}

/** @param {Blob} blob @returns {Promise<string>} */
export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^]*,|^data:$/, ""));
    reader.onerror = () => reject(new Error("The file has changed or cannot be read. Choose it again."));
    reader.readAsDataURL(blob);
  });
}
