// Opens the page's one dialog, and runs the server's buttons, asking first where they say so.

import { send } from "./connection.js";
import { h } from "./dom.js";
import { update } from "./state.js";

/** @import { Child } from "./dom.js" */
/** @import { AtTable, Button } from "./lines" */

/** @param {string} title @param {(at: AtTable) => Child} body */
export function open(title, body) {
  update({ dialog: { title, body }, toast: null });
}

export function close() {
  update({ dialog: null });
}

/**
 * @param {string} title
 * @param {Child} question
 * @param {[label: Child, act: () => void][]} answers
 * @param {boolean} [isAboutMove] Such a question lapses when the position changes.
 */
export function ask(title, question, answers, isAboutMove = false) {
  // Each drawing of the page takes the nodes that it is given.
  const [words, labels] = [h("div.question", {}, question), answers.map(([label]) => h("span.answer", {}, label))];
  const body = () => [
    words.cloneNode(true),
    h("div.answers", {},
      answers.map(([, act], n) =>
        h("button", { class: answers.length === 1 && "primary", onclick: () => (close(), act()) }, labels[n].cloneNode(true))),
      h("button.quiet", { onclick: close }, "Cancel")),
  ];
  update({ dialog: { title, body, isAboutMove } });
}

/** @param {Button} button */
export function run({ command, label, confirm }) {
  if (confirm) return ask(label, h("p", {}, confirm), [[label, () => send(command)]]);
  close();
  send(command);
}

/** The first is the main one. @param {Button[]} buttons */
export function actionButtons(buttons) {
  return buttons.map((each, n) =>
    h("button", { "data-key": each.command, class: !n && "primary", onclick: () => run(each) }, each.label));
}
