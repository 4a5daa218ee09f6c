// Going from page to page. Each keeps its own settings for as long as the tab lasts, and the work on
// a file follows the visitor.

import { cleared, joined, split } from "./link.js";

/** @param {URLSearchParams} query */
const columnsOf = (query) =>
  JSON.stringify(["target", "features", "log", "task"].map((key) => query.getAll(key)));

/** @param {MouseEvent} event */
const wantsNewTab = ({ ctrlKey, metaKey, shiftKey }) => ctrlKey || metaKey || shiftKey;

export class Pages {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.link = app.link;
    this.notes = app.notes;
    const isReload = this.notes.pages.read()[this.link.page] === `${this.settings()}`;
    /** A link that the visitor was given, whose settings are meant for a file still to come. */
    this.given = isReload ? null : this.link.text();
  }

  settings() {
    const query = this.link.params();
    query.delete("reveal");
    return query;
  }

  rememberPage() {
    this.notes.pages.write(this.link.page, `${this.settings()}`);
  }

  /** @param {StageFrame["carry"]} carry */
  rememberProject(carry = {}) {
    const pages = Object.entries(carry);
    const known = pages.length ? this.notes.carried.read() : {};
    for (const [page, query] of pages)
      if (known[page] !== query) this.notes.carried.write(page, query);
  }

  /** @param {string} link with every key */
  rememberColumns(link = "") {
    const [page, query] = split(link);
    const columns = columnsOf(query);
    if (this.notes.columns.read()[page] !== columns) this.notes.columns.write(page, columns);
  }

  /** The file in use has given a result with the link's settings, which now belong to it. */
  noteResult() {
    if (this.link.params().get("data") !== "file") return;
    if (this.hasUploaded) this.given = null;
    if (!this.notes.file.read().used) this.notes.file.write("used", true);
  }

  /** A new file starts afresh, unless the link's settings still wait for theirs. @param {string} digest */
  noticeFile(digest) {
    const { link, notes } = this;
    const { digest: last, used } = notes.file.read();
    this.hasUploaded = true;
    if (last === digest) return;
    notes.file.write("digest", digest);
    notes.file.write("used", false);
    if (last) for (const page of Object.keys(notes.carried.read())) notes.carried.write(page, "");
    for (const [page, text] of Object.entries(notes.pages.read())) {
      const kept = [...new URLSearchParams(text)].filter(([key]) =>
        link.keys.lasting.includes(key),
      );
      if (new URLSearchParams(text).get("data") === "file" && page !== link.page)
        notes.pages.write(page, `${new URLSearchParams(kept)}`);
    }
    if (!last || this.given === link.text() || link.params().get("data") !== "file") return;
    link.set(used ? this.startingOver() : cleared([...link.keys.file, ...link.keys.project]));
  }

  /** The changes that remove whatever was set for some other data. */
  startingOver() {
    const { lasting, screen } = this.link.keys;
    const kept = [...lasting, ...screen, "lang"];
    return cleared([...this.link.params().keys()].filter((key) => !kept.includes(key)));
  }

  /**
   * A page's own settings last for as long as the target and the columns stay the same.
   * @param {string} page @param {URLSearchParams} query @param {URLSearchParams} project
   */
  takeOn(page, query, project) {
    const { keys } = this.link;
    const same = [columnsOf(query), this.notes.columns.read()[page]].includes(columnsOf(project));
    const sameTarget = query.get("target") === project.get("target");
    const kept = [...keys.lasting, ...(sameTarget ? keys.judging : [])];
    for (const key of [...query.keys()])
      if (keys.project.includes(key) || project.has(key) || !(same || kept.includes(key)))
        query.delete(key);
    for (const [key, value] of project) query.append(key, value);
  }

  /** @param {string} page */
  lastOn(page) {
    const [{ keys }, now] = [this.link, this.link.params()];
    const query = new URLSearchParams(this.notes.pages.read()[page] ?? "");
    // From inside a lesson, Lessons leads to the list.
    if (page === "lessons" && ["lesson", "homework", "desk"].some((key) => now.has(key)))
      for (const key of [...query.keys()]) query.delete(key);
    // A visitor's own data comes along to a page that has not been set to something else.
    const own = page && now.get("data") === "file" && (query.get("data") ?? "file") === "file";
    if (page && (own || query.get("data") === "file")) {
      const projects = this.notes.carried.read();
      if (projects[page]) this.takeOn(page, query, new URLSearchParams(projects[page]));
      for (const [key, value] of new URLSearchParams(projects[""]))
        if (value) query.set(key, value);
        else query.delete(key);
    }
    for (const key of [...keys.carried, ...(own ? ["data", ...keys.file] : [])]) {
      query.delete(key);
      for (const value of now.getAll(key)) query.append(key, value);
    }
    return joined(page, query);
  }

  /**
   * The attributes of a real anchor, which stays on this stage unless a new tab is asked for.
   * @param {() => string} where
   */
  anchor(where, href = this.link.address.url(where())) {
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      if (wantsNewTab(event)) return;
      event.preventDefault();
      this.link.settle();
      this.link.visit(where());
      this.app.scrollToTop();
    };
    return { href, onclick };
  }

  /** To a page, as it was left. @param {string} page */
  toPage(page) {
    /** @param {Event} event */
    const refresh = ({ currentTarget }) => {
      const anchor = /** @type {HTMLAnchorElement} */ (currentTarget);
      anchor.href = this.link.address.url(this.lastOn(page));
    };
    return { ...this.anchor(() => this.lastOn(page)), onpointerdown: refresh, onfocus: refresh };
  }

  /** @param {string} link */
  withCarried(link) {
    const [[page, query], now] = [split(link), this.link.params()];
    for (const key of this.link.keys.carried)
      if (key !== "lang" && now.has(key)) query.set(key, now.get(key));
    return joined(page, query);
  }

  /** To a link with settings of its own. @param {string} link */
  to = (link) => this.anchor(() => this.withCarried(link), this.link.address.url(link));

  /** As `to`, but keeping what that page was last set to for the same data. @param {string} link */
  onTo(link) {
    const where = () => {
      const [page, project] = split(link);
      const query = new URLSearchParams(this.notes.pages.read()[page]);
      if ((query.get("data") ?? project.get("data")) !== project.get("data")) return link;
      this.takeOn(page, query, project);
      return joined(page, query);
    };
    return this.anchor(() => this.withCarried(where()), this.link.address.url(link));
  }
}
