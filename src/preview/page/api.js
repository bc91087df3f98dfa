/**
 * @typedef {{seconds: number, line: number, text: string, shows: boolean}} Cue
 * @typedef {{revision: number, name: string, command: string, seed: number, hasScript: boolean,
 *   width: number, height: number, fps: number, frames: number, hasSound: boolean,
 *   cues: Cue[]}} Clip
 * @typedef {{revision: number, error: string, warnings: string[], notices: string[], seed: number,
 *   isSeedChosen: boolean, proportions: string, clip: Clip}} Status
 * @typedef {{scale: number, x: number, y: number}} Camera Pixels to a unit, and the stage's origin.
 * @typedef {{png: Blob, camera: Camera}} Snapshot
 * @typedef {{number: number, mostSeconds: number, file: string}} Take
 * @typedef {{x: number, y: number, down: boolean} | null} Touch On the stage; null while away.
 */

/** The program no longer answers at this address. */
export class Ended extends Error {}

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(method, path, options) {
  const response = await fetch(path, { method, ...options }).catch(() => null);
  // A new preview on the same port has another token.
  if (!response || response.status === 403) throw new Ended();
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  return response;
}

/**
 * @param {Response} response
 * @returns {Promise<Snapshot>}
 */
async function snapshotOf(response) {
  const [scale = 1, x = 0, y = 0] = (response.headers.get("X-Camera") ?? "").split(" ").map(Number);
  return { png: await response.blob(), camera: { scale, x, y } };
}

/**
 * The status is null if no loading has ended since the known revision.
 * @param {number} known
 * @returns {Promise<{status: Status | null, isLoading: boolean}>}
 */
export async function fetchStatus(known) {
  const response = await request("GET", `status?known=${known}`);
  const status = response.status === 204 ? null : await response.json();
  return { status, isLoading: response.headers.has("X-Loading") };
}

/**
 * @param {number} seconds
 * @param {boolean} guides
 * @param {AbortSignal} signal
 */
export async function fetchFrame(seconds, guides, signal) {
  return snapshotOf(await request("GET", `frame?at=${seconds}&guides=${guides}`, { signal }));
}

/** @param {string} name Such as "9:16"; empty for the scene's own. */
export async function changeProportions(name) {
  await request("POST", `proportions?to=${name}`);
}

/** @param {-1 | 1} steps */
export async function changeSeed(steps) {
  await request("POST", `seed?by=${steps}`);
}

/** @returns {Promise<Take>} */
export async function startTake() {
  return (await request("POST", "take")).json();
}

/**
 * @param {Take} take
 * @param {number} from The tick of the first touch.
 * @param {Touch[]} touches
 */
export async function sendTouches(take, from, touches) {
  const body = JSON.stringify({ from, touches });
  return snapshotOf(await request("POST", `take/touches?number=${take.number}`, { body }));
}

/** @param {Take} take */
export async function discardTake(take) {
  await request("POST", `take/discard?number=${take.number}`);
}

/**
 * Null if the file exists and `clash` is "ask".
 * @param {Take} take
 * @param {string} clash "ask", "replace" or "both".
 * @returns {Promise<{command: string, init: string, script: string, line: string} | null>}
 */
export async function saveTake(take, clash) {
  return (await request("POST", `take/save?number=${take.number}&clash=${clash}`)).json();
}
