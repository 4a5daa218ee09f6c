// Receives the second message of an answer, and passes it to the part that asked.

import { Live } from "./live.js";

/** @param {Component<Message>} component */
export default function ({ data }) {
  Live.mounted.get(data.key.replace("rest of ", ""))?.receiveRest(data);
}
