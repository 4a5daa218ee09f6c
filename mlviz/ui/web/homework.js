// A homework's own page: the student's ID, its lessons, and the file to hand in.

import { answersOf, overview, resumed } from "./answers.js";
import { alerts, lessonCard } from "./course.js";
import { element } from "./dom.js";
import * as link from "./link.js";
import { offer } from "./saving.js";
import { storedNotes } from "./storage.js";
import { persistent } from "./streamlit.js";

const last = storedNotes("localStorage", "mlviz student");

/** @param {HomeworkSpec} homework */
function handIn(homework) {
  const [{ name, student }, kept] = [homework, answersOf(homework)];
  const lessons = homework.lessons.map((lesson) => lesson.name);
  const answers = lessons
    .filter((lesson) => kept[lesson])
    .map((lesson) => {
      const { sample, settings, number, read_at, words } = kept[lesson];
      return [lesson, { sample, settings, number, read_at, words }];
    });
  const head = { format: "mlviz hand-in", version: 1, homework: name, lessons, student };
  const text = JSON.stringify({ ...head, answers: Object.fromEntries(answers) }, null, 1);
  const file = new Blob([text], { type: "application/json" });
  offer(URL.createObjectURL(file), `${name} - ${student}.json`);
}

/** @param {Message} message */
function signIn({ homework, words, limits }) {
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
    ),
    element(
      "ol",
      {},
      homework.lessons.map(({ title }) => element("li", {}, title)),
    ),
  ];
}

/** @param {Message} message */
function work({ homework, pictures, words }) {
  const answers = answersOf(homework);
  /** @param {LessonLink} lesson */
  const card = (lesson) => {
    const answer = answers[lesson.name];
    const lacks = lesson.asks && (answer?.number ?? null) === null;
    const state = !answer?.met ? words.challenge_open : lacks ? words.number_open : words.answered;
    const address = resumed(homework, lesson);
    return lessonCard({ ...lesson, address }, pictures[lesson.name], state, answer?.met && !lacks);
  };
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
      element("button.primary", { type: "button", onclick: () => handIn(homework) }, words.hand_in),
    ),
    element("p.about", {}, words.hand_in_note),
  ];
}

export default persistent(() => {
  const root = element("section.mlviz.course");
  /** @param {Message} message */
  function update(message) {
    const { homework, problems, words } = message;
    // Whoever is given the link types their own ID.
    Object.assign(link.stage, { link: homework.address, controls: [], view: null });
    root.replaceChildren(
      element("h1", {}, `${words.homework} ${homework.name}`),
      ...alerts(problems),
      ...(homework.student ? work(message) : signIn(message)),
    );
  }
  return { root, update };
});
