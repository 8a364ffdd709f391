// Talks to the server, and shows whatever it refuses.
import { byId, sentence } from "./dom.js";

export class Unreachable extends Error {}

export async function call(method, path, fields = {}, signal = null) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  const query = method === "GET" && given.length ? `?${new URLSearchParams(given)}` : "";
  const body = method !== "POST" ? null : fields instanceof Blob ? fields : JSON.stringify(fields);
  const response = await fetch(`api/${path}${query}`, { method, body, signal }).catch((error) => {
    throw signal?.aborted ? error : new Unreachable("the server does not answer; your games are safe on its disk");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response.headers.has("Content-Disposition") ? response.blob() : response.json();
}

export function warn(error) {
  // A message names the position, which the board shows better.
  if (error?.name !== "AbortError") byId("alert").textContent = error ? sentence(error.message.replace(/ in '[^']*'(?=: )/, "")) : "";
}

// For an event's handler.
export const reporting = (work) => async (...given) => {
  warn(null);
  try {
    await work(...given);
  } catch (error) {
    warn(error);
  }
};
