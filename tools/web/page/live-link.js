// The socket to the server, which carries one request at a time.

/** @import {Request, Update} from "live-types" */

export class Link {
  isLost = false;
  #socket;
  /** The request that awaits its update. @type {Request | null} */
  #asked = null;

  /** @param {(update: Update, asked: Request) => void} hear @param {() => void} lose */
  constructor(hear, lose) {
    this.#socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    this.#socket.onopen = () => this.send({ do: "look" });
    this.#socket.onmessage = ({ data }) => {
      const asked = this.#asked ?? { do: "look" };
      this.#asked = null;
      hear(JSON.parse(data), asked);
    };
    this.#socket.onclose = () => {
      this.isLost = true;
      lose();
    };
  }

  get isFree() {
    return this.#asked === null && this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {Request} request @returns {void} */
  send(request) {
    this.#asked = request;
    this.#socket.send(JSON.stringify(request));
  }
}
