// The page's only way to the engine: here, the routes of `fivefold web`.

/** @param {{error: string, code: string, values?: object}} fields */
const refusal = ({ error, code, values = {} }) => Object.assign(new Error(error), { code, values });

const TOKEN = "fivefold-token";
const UNREACHABLE = { error: "fivefold does not answer. Is it still running?", code: "unreachable" };

/** The server's key leaves the address, so that no shared link carries it, and is kept for reloads and other tabs. */
function takeToken() {
  const given = new URLSearchParams(location.search).get("token");
  try {
    if (given) {
      localStorage.setItem(TOKEN, given);
      history.replaceState(history.state, "", location.pathname + location.hash);
    }
    return localStorage.getItem(TOKEN) ?? "";
  } catch {
    return given ?? "";
  }
}
takeToken();

/**
 * Promises the reply to a request. It rejects with an error that has `code` and `values`, or with the signal's reason.
 * @param {string} name
 * @param {object} [fields]
 * @param {{signal?: AbortSignal, progress?: (progress: Progress) => void}} [options]
 * @returns {Promise<any>}
 */
export async function ask(name, fields = {}, { signal, progress } = {}) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  let last = UNREACHABLE;
  try {
    const address = `api/${name}?${new URLSearchParams({ token: takeToken() })}`;
    const response = await fetch(address, { method: "POST", headers, body: JSON.stringify(fields), signal });
    if (response.status === 204 || !response.body) return {};
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = "", ended = false; !ended;) {
      const { value = "\n", done } = await reader.read();
      const lines = (unread + value).split("\n");
      [unread, ended] = [lines.pop() ?? "", done];
      for (const message of lines.filter(Boolean).map((line) => JSON.parse(line))) {
        if (message.progress) progress?.(message.progress);
        else last = message;
      }
    }
  } catch {
    signal?.throwIfAborted();
  }
  if ("reply" in last) return last.reply;
  throw refusal(last);
}
