// Answers wait here, on the device, until the server has them on disk.

const RETRY_MS = 2000;
const TIMEOUT_MS = 15000;

/** Resolves to { status, data }. Status 0: no reply that Goldloop could have sent. */
export async function call(method, url, csrfCookie, body) {
  // Read each time, since signing in again in another tab changes it.
  const token = document.cookie.split("; ").find((cookie) => cookie.startsWith(`${csrfCookie}=`))?.split("=")[1];
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token ?? "" };
  try {
    const response = await fetch(url, { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, data: response.status < 500 ? await response.json() : null };
  } catch {
    return { status: 0, data: null };
  }
}

export class Outbox {
  /** `owner` names the project and person, so that nobody sends another's answers from a shared computer. */
  constructor(owner, send, { onSaved, onRefused, onChange }) {
    Object.assign(this, { prefix: `goldloop:${owner}:`, send, onSaved, onRefused, onChange });
    Object.assign(this, { waiting: new Map(), sending: false, lastStatus: 200, isKept: true });
    const stored = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    const entries = stored.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => a.at - b.at);
    for (const entry of entries) this.waiting.set(entry.assignment.id, entry);
    addEventListener("online", () => this.flush());
    addEventListener("beforeunload", (event) => this.waiting.size && !this.isKept && event.preventDefault());
  }

  get isFailing() {
    return this.waiting.size > 0 && this.lastStatus !== 200 && this.lastStatus !== 400;
  }

  add(assignment, answer) {
    const entry = { assignment, answer, at: Date.now() };
    this.waiting.set(assignment.id, entry);
    try {
      localStorage.setItem(this.prefix + assignment.id, JSON.stringify(entry));
    } catch {
      this.isKept = false; // storage is full: the answer lives only in this page, which then warns before closing
    }
    this.onChange();
    this.flush();
  }

  /** One at a time, so that the last choice is also the last to arrive. */
  async flush() {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.retry);
    while (this.waiting.size) {
      const [[id, entry]] = this.waiting;
      const { status, data } = await this.send(id, entry.answer);
      this.lastStatus = status;
      if (this.isFailing) {
        this.retry = setTimeout(() => this.flush(), RETRY_MS);
        // One answer that is never accepted must not hold up the others.
        const latest = this.waiting.get(id);
        if (status === 404 && this.waiting.delete(id)) this.waiting.set(id, latest);
        break;
      }
      if (this.waiting.get(id) !== entry) continue; // changed again meanwhile
      this.waiting.delete(id);
      // Another tab may have stored a later answer under this key.
      if (JSON.parse(localStorage.getItem(this.prefix + id))?.at <= entry.at) localStorage.removeItem(this.prefix + id);
      (status === 200 ? this.onSaved : this.onRefused)(entry, data);
    }
    this.sending = false;
    this.onChange();
  }
}
