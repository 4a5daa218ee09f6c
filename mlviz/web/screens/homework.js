// A homework's own page: the student's ID, its lessons, and the file to hand in.

import { element } from "../core/dom.js";
import { answersOf, overview, resumed } from "./answers.js";
import { alerts, lessonCard } from "./course.js";
import { loadHandIn, saveHandIn } from "./hand_in.js";

/**
 * A browser may clear its storage, as Safari does after a week.
 * @param {App} app @param {(news: string) => void} redraw
 */
function loader(app, redraw) {
  const { homework, words } = app.setup;
  const input = element("input", { type: "file", hidden: true, "aria-label": words.load_hand_in });
  input.onchange = async () => {
    if (!input.files.length) return;
    const result = await loadHandIn(input.files[0], app);
    if ("problem" in result) return redraw(result.problem);
    app.notes.student.write("id", result.student);
    return homework.student
      ? redraw(words.hand_in_loaded)
      : app.link.set({ student: result.student });
  };
  const onclick = () => input.click();
  return [element("button", { type: "button", onclick }, words.load_hand_in), input];
}

/** Asks before a file with something missing is saved. @param {string[]} gaps @param {App} app */
function confirmation(gaps, app) {
  const { words } = app;
  const close = () => dialog.close();
  const save = () => {
    saveHandIn(app);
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

/** @param {App} app @param {HTMLElement[]} load */
function signIn({ setup: { homework, words, limits }, link, notes: { student: last } }, load) {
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

/** @param {App} app @param {HTMLElement[]} load @param {HTMLElement} root */
function work(app, load, root) {
  const { homework, pictures, words } = app.setup;
  /** What it still lacks, if anything. @param {LessonLink} lesson */
  const gap = ({ name, asks }) => {
    const answer = answersOf(app, homework)[name];
    return !answer?.met
      ? words.challenge_open
      : asks && answer.number === null && words.number_open;
  };
  /** @param {LessonLink} lesson */
  const card = (lesson) => {
    const here = { ...lesson, address: resumed(app, homework, lesson) };
    return lessonCard(
      app,
      here,
      pictures[lesson.name],
      gap(lesson) || words.answered,
      !gap(lesson),
    );
  };
  function handIn() {
    const gaps = homework.lessons.filter(gap).map((lesson) => `${lesson.title} · ${gap(lesson)}`);
    if (gaps.length) root.appendChild(confirmation(gaps, app)).showModal();
    else saveHandIn(app);
  }
  const other = overview({ ...homework, student: "" });
  return [
    element(
      "p.about",
      {},
      `${words.your_id} `,
      element("strong", {}, homework.student),
      " ",
      element("a", app.pages.to(other), words.change_id),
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

/** @implements {Page} */
export class Homework {
  root = element("section.course");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const redraw = () => app.setup.homework.student && this.update();
    app.notes.homework.watch(redraw, app.screenLife.signal);
  }

  update(news = "") {
    const { app, root } = this;
    const { homework, problems, words } = app.setup;
    // Whoever is given the link types their own ID.
    app.link.stage.link = homework.address;
    const load = loader(app, (latest) => this.update(latest));
    const unsafe = !app.notes.homework.isSafe() && words.not_stored;
    root.replaceChildren(
      element("h1", {}, `${words.homework} ${homework.name}`),
      ...alerts([...problems, news, unsafe].filter(Boolean)),
      ...(homework.student ? work(app, load, root) : signIn(app, load)),
    );
  }
}
