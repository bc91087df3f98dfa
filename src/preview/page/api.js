/**
 * @typedef {{seconds: number, line: number, text: string, shows: boolean}} Cue
 * @typedef {{revision: number, name: string, seed: number, width: number, height: number,
 *   fps: number, frames: number, hasSound: boolean, cues: Cue[]}} Clip
 * @typedef {{revision: number, error: string, warnings: string[], notices: string[],
 *   clip: Clip}} Status
 * @typedef {{scale: number, x: number, y: number}} Camera Pixels to a unit, and the stage's origin.
 * @typedef {{png: Blob, camera: Camera}} Shot
 * @typedef {{number: number, mostSeconds: number, file: string}} Take
 * @typedef {{x: number, y: number, down: boolean} | null} Touch On the stage; null while away.
 */

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [message]
 */
async function request(method, path, message) {
  const response = await fetch(path, { method, body: message && JSON.stringify(message) });
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  return response;
}

/**
 * @param {Response} response
 * @returns {Promise<Shot>}
 */
async function shotOf(response) {
  const [scale = 1, x = 0, y = 0] = (response.headers.get("X-Camera") ?? "").split(" ").map(Number);
  return { png: await response.blob(), camera: { scale, x, y } };
}

/**
 * Null if nothing has been loaded since the known revision.
 * @param {number} known
 * @returns {Promise<Status | null>}
 */
export async function fetchStatus(known) {
  const response = await request("GET", `status?known=${known}`);
  return response.status === 204 ? null : response.json();
}

/**
 * @param {number} seconds
 * @param {boolean} guides
 */
export async function fetchFrame(seconds, guides) {
  return shotOf(await request("GET", `frame?at=${seconds}&guides=${guides}`));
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
  return shotOf(await request("POST", `take/touches?number=${take.number}`, { from, touches }));
}

/**
 * Null if the file exists and `clash` is "ask".
 * @param {Take} take
 * @param {string} clash "ask", "replace" or "both".
 * @returns {Promise<{file: string, flags: string} | null>}
 */
export async function saveTake(take, clash) {
  return (await request("POST", `take/save?number=${take.number}&clash=${clash}`)).json();
}
