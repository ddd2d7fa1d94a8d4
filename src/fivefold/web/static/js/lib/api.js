// Calling the server.

const UNREACHABLE = "The server does not answer. Start it again with `fivefold web`; your game is kept.";

export async function call(method, route, body, signal) {
  const raw = body instanceof Blob;
  let reply, content;
  try {
    reply = await fetch(`/api/${route}`, {
      method,
      signal,
      headers: body ? { "Content-Type": raw ? "application/octet-stream" : "application/json" } : {},
      body: raw ? body : JSON.stringify(body),
    });
    content = reply.status === 204 ? null : await reply.json();
  } catch {
    throw new Error(UNREACHABLE);
  }
  if (!reply.ok) throw new Error(content.error);
  return content;
}

export const get = (route) => call("GET", route);
export const post = (route, body) => call("POST", route, body);

/** A line of requests of which only the newest counts. Dropping one also cancels its search on the server. */
export class Latest {
  #controller = null;

  drop() {
    this.#controller?.abort();
  }

  async post(route, body, onReply, onError) {
    this.drop();
    const { signal } = (this.#controller = new AbortController());
    let reply;
    try {
      reply = await call("POST", route, body, signal);
    } catch (error) {
      if (!signal.aborted) onError(error);
      return;
    }
    if (!signal.aborted) onReply(reply);
  }
}
