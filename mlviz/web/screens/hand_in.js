// The file that a student hands in, and can go on from. lessons/homework/hand_ins.py is its schema.

import { offer } from "../core/downloads.js";
import { answersOf, keepAnswers, sameText } from "./answers.js";

const HEAD = { format: "mlviz hand-in", version: 1 };

/** @param {App} app */
export function saveHandIn(app) {
  const { homework } = app.setup;
  const [{ name, student }, kept] = [homework, answersOf(app, homework)];
  const lessons = homework.lessons.map((lesson) => lesson.name);
  const answers = lessons
    .filter((lesson) => kept[lesson])
    .map((lesson) => {
      const { sample, settings, number, read_at, words, met, guess } = kept[lesson];
      return [lesson, { sample, settings, number, read_at, words, met, guess }];
    });
  const whole = { ...HEAD, homework: name, lessons, student, answers: Object.fromEntries(answers) };
  const file = new Blob([JSON.stringify(whole, null, 1)], { type: "application/json" });
  offer(URL.createObjectURL(file), `${name} - ${student}.json`);
}

/** @param {Options} given @returns {import("./answers.js").Answer | null} */
function answerIn(given) {
  const { sample, settings, number = null, read_at = "", words = "", guess = "" } = given ?? {};
  const sound =
    Number.isInteger(sample) &&
    (number === null || Number.isFinite(number)) &&
    [settings, read_at, words, guess].every((text) => typeof text === "string");
  // A file that does not say has its challenge judged again when the lesson is opened.
  return sound
    ? { sample, settings, number, read_at, words, guess, met: given.met === true }
    : null;
}

/**
 * Adds a file's answers to those in this browser, and replaces none that are further on.
 * @param {File} file @param {App} app
 * @returns {Promise<{ student: string } | { problem: string }>}
 */
export async function loadHandIn(file, app) {
  const { homework, words, limits } = app.setup;
  /** @type {Options | null} */
  const read =
    file.size > limits.file
      ? null
      : await file
          .text()
          .then(JSON.parse)
          .catch(() => ({}));
  const named = [read?.homework, read?.student].every((text) => typeof text === "string");
  if (read?.format !== HEAD.format || read.version !== HEAD.version || !named || !read.answers)
    return { problem: words.not_a_hand_in };
  if (!sameText(read.homework, homework.name))
    return { problem: `${words.other_homework} ${read.homework}` };
  if (homework.student && !sameText(read.student, homework.student))
    return { problem: `${words.other_student} ${read.student}` };
  const theirs = { ...homework, student: read.student };
  const [here, names] = [answersOf(app, theirs), homework.lessons.map(({ name }) => name)];
  const given = names.filter((name) => Object.hasOwn(read.answers, name));
  if (!given.every((name) => answerIn(read.answers[name]))) return { problem: words.not_a_hand_in };
  for (const name of given) {
    const [loaded, own] = [answerIn(read.answers[name]), here[name]];
    if (own?.sample === loaded.sample) {
      if (own.met) Object.assign(loaded, { met: true, settings: own.settings });
      if (own.number !== null) Object.assign(loaded, { number: own.number, read_at: own.read_at });
    }
    keepAnswers(app, theirs, { [name]: { ...loaded, words: own?.words || loaded.words } });
  }
  return { student: read.student };
}
