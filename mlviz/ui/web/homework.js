// A homework's own page: the student's ID, its lessons, and the file to hand in.

import { answersOf, overview, resumed, stored } from "./answers.js";
import { alerts, lessonCard } from "./course.js";
import { element } from "./dom.js";
import { loadHandIn, saveHandIn } from "./hand_in.js";
import * as link from "./link.js";
import { storedNotes } from "./storage.js";
import { persistent } from "./streamlit.js";

const last = storedNotes("localStorage", "mlviz student");

/**
 * A browser may clear its storage, as Safari does after a week.
 * @param {Message} message @param {(news: string) => void} redraw
 */
function loader(message, redraw) {
  const { homework, words } = message;
  const input = element("input", { type: "file", hidden: true, "aria-label": words.load_hand_in });
  input.onchange = async () => {
    if (!input.files.length) return;
    const result = await loadHandIn(input.files[0], message);
    if ("problem" in result) return redraw(result.problem);
    last.write("id", result.student);
    return homework.student ? redraw(words.hand_in_loaded) : link.set({ student: result.student });
  };
  const onclick = () => input.click();
  return [element("button", { type: "button", onclick }, words.load_hand_in), input];
}

/** Asks before a file with something missing is saved. @param {string[]} gaps @param {Message} message */
function confirmation(gaps, { homework, words }) {
  const close = () => dialog.close();
  const save = () => {
    saveHandIn(homework);
    close();
  };
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { "aria-label": words.unfinished, onclose: () => dialog.remove() },
    element("h2", {}, words.unfinished),
    element(
      "ul",
      {},
      gaps.map((gap) => element("li", {}, gap)),
    ),
    element(
      "div.buttons-row",
      {},
      element("button.primary", { type: "button", onclick: close }, words.keep_working),
      element("button", { type: "button", onclick: save }, words.download_anyway),
    ),
  );
  return dialog;
}

/** @param {Message} message @param {HTMLElement[]} load */
function signIn({ homework, words, limits }, load) {
  const value = last.read().id ?? "";
  const attributes = { name: "student", required: true, pattern: ".*\\S.*", autocomplete: "off" };
  const id = element("input", { ...attributes, maxlength: limits.name, value });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    last.write("id", id.value.trim());
    link.set({ student: id.value.trim() });
  };
  return [
    element("p.about", {}, words.homework_intro),
    element(
      "form.sign-in",
      { onsubmit },
      element("label", {}, words.your_id, id),
      element("button.primary", {}, words.begin),
      load,
    ),
    element(
      "ol",
      {},
      homework.lessons.map(({ title }) => element("li", {}, title)),
    ),
  ];
}

/** @param {Message} message @param {HTMLElement[]} load @param {HTMLElement} root */
function work(message, load, root) {
  const { homework, pictures, words } = message;
  /** What it still lacks, if anything. @param {LessonLink} lesson */
  const gap = ({ name, asks }) => {
    const answer = answersOf(homework)[name];
    return !answer?.met
      ? words.challenge_open
      : asks && answer.number === null && words.number_open;
  };
  /** @param {LessonLink} lesson */
  const card = (lesson) => {
    const here = { ...lesson, address: resumed(homework, lesson) };
    return lessonCard(here, pictures[lesson.name], gap(lesson) || words.answered, !gap(lesson));
  };
  function handIn() {
    const gaps = homework.lessons.filter(gap).map((lesson) => `${lesson.title} · ${gap(lesson)}`);
    if (gaps.length) root.appendChild(confirmation(gaps, message)).showModal();
    else saveHandIn(homework);
  }
  const other = overview({ ...homework, student: "" });
  return [
    element(
      "p.about",
      {},
      `${words.your_id} `,
      element("strong", {}, homework.student),
      " ",
      element("a", { href: other, onclick: link.open(other) }, words.change_id),
    ),
    element("div.links", {}, homework.lessons.map(card)),
    element(
      "div.buttons-row",
      {},
      element("button.primary", { type: "button", onclick: handIn }, words.hand_in),
      load,
    ),
    element("p.about", {}, words.hand_in_note),
  ];
}

export default persistent((first) => {
  const root = element("section.mlviz.course");
  let message = first;
  function draw(news = "") {
    const { homework, problems, words } = message;
    const load = loader(message, draw);
    root.replaceChildren(
      element("h1", {}, `${words.homework} ${homework.name}`),
      ...alerts([...problems, news, !stored.isSafe() && words.not_stored].filter(Boolean)),
      ...(homework.student ? work(message, load, root) : signIn(message, load)),
    );
  }
  /** @param {Message} latest */
  function update(latest) {
    message = latest;
    // Whoever is given the link types their own ID.
    const { address } = message.homework;
    Object.assign(link.stage, { link: address, of: undefined, controls: [], view: null });
    draw();
  }
  return { root, update, destroy: stored.watch(() => message.homework.student && draw()) };
});
