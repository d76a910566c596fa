// Requests to the server. A refusal becomes an Error with the server's explanation and `status`.

import { preferences, scratch, session } from "./session.js";
import { signIn } from "./signin.js";
import { language, t } from "./words.js";

/** Gives the response. If the server wants another token, it waits for one and asks again. */
export async function send(method, path, query = {}, body = undefined, options = {}) {
  if (body instanceof File && body.size > session.largest_file) {
    throw new Error(t("tooLarge", body.name, session.largest_file / 1e6));
  }
  const token = scratch.get("token");
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = {
    "Accept-Language": language,
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const sent = { method, headers, body: isJson ? JSON.stringify(body) : body, ...options };
  const response = await fetch(`${path}?${new URLSearchParams(query)}`, sent).catch(() => {
    throw new Error(t("unreachable"));
  });
  if (response.ok) return response;
  if (response.status === 401) {
    if (token === scratch.get("token")) await signIn();
    return send(method, path, query, body, options);
  }
  const problem = await response.json().catch(() => ({}));
  const detail = problem.detail ?? t("serverFault", response.status);
  throw Object.assign(new Error(detail), { status: response.status });
}

export async function request(...what) {
  const response = await send(...what);
  return response.status === 204 ? null : response.json();
}

export const within = (path) => `api/projects/${encodeURIComponent(session.project)}${path}`;

export const editor = () => preferences.get("editor", "");

/** The model in hand. */
export const model = {
  get: (path, query) => request("GET", within(path), query),
  post: (path, body, query) => request("POST", within(path), query, body),
  delete: (path, query) => request("DELETE", within(path), query),
  decide: (path, body, query) => model.post(path, body, { editor: editor(), ...query }),

  /** As `get`, with the revision that the answer shows, which a change to it must name. */
  async see(path, query) {
    const response = await send("GET", within(path), query);
    return [await response.json(), Number(response.headers.get("Keywright-Revision"))];
  },
};
