// Requests to the server. A refusal becomes an Error with the server's explanation and `status`.

import { preferences, scratch, session } from "./session.js";
import { t } from "./words.js";

export async function send(method, path, query = {}, body = undefined) {
  const headers = {};
  if (scratch.get("token")) headers.Authorization = `Bearer ${scratch.get("token")}`;
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const url = `${path}?${new URLSearchParams(query)}`;
  const response = await fetch(url, { method, headers, body }).catch(() => {
    throw new Error(t("unreachable"));
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const detail = problem.detail ?? `${response.status} ${response.statusText}`;
  throw Object.assign(new Error(detail), { status: response.status });
}

export async function request(method, path, query, body) {
  const response = await send(method, path, query, body);
  return response.status === 204 ? null : response.json();
}

export const within = (path) => `api/projects/${encodeURIComponent(session.project)}${path}`;

/** The model in hand. */
export const model = {
  get: (path, query) => request("GET", within(path), query),
  post: (path, body, query) => request("POST", within(path), query, body),
  delete: (path, query) => request("DELETE", within(path), query),
  decide: (path, body) => model.post(path, body, { editor: preferences.get("editor", "") }),
};
