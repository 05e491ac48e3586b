// The draft, which the browser keeps: it outlives the page and the server.

const KEY = "tiaoma-draft";
const FORMAT = 1;

/** @typedef {Record<"name" | "text" | "input" | "task" | "context" | "lang", string>} Draft */

/**
 * Each tab comes back to its own draft, and a new tab to the latest.
 * @returns {Partial<Draft>}
 */
export function loadDraft() {
  try {
    const { format, ...fields } = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
    const texts = Object.entries(fields).filter(([, value]) => typeof value === "string");
    return format === FORMAT ? Object.fromEntries(texts) : {};
  } catch {
    return {};
  }
}

/**
 * @param {Draft} draft
 * @returns {boolean} Whether the browser took it.
 */
export function saveDraft(draft) {
  try {
    for (const storage of [sessionStorage, localStorage])
      storage.setItem(KEY, JSON.stringify({ format: FORMAT, ...draft }));
    return true;
  } catch {
    return false;
  }
}
