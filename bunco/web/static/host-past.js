// Past nights and the season.

import { room } from "./box.js";
import { button, byId, dialog, h, paint, toast } from "./dom.js";
import { act, actionButton, hostRequest, page, SLOWLY } from "./host-acts.js";
import { shareButton } from "./host-ending.js";
import { backupCard, backupReminder, download, downloads, usualPaper } from "./host-files.js";
import { askNames, giveNames } from "./host-guests.js";
import { correctNight } from "./host-tables.js";
import * as parts from "./parts.js";
import { counted, listed } from "./words.js";

const RECORDS = { wins: "Most wins in a game", buncos: "Most Buncos in a game", losses: "Most losses in a game", streak: "Most wins in a row" };
const NOT_COUNTED = {
  practice: "Practice, so not in the season",
  "played by computers": "Not in the season, since computers played a table",
  "nobody is named": "Not in the season, since nobody has a name",
  "not played": "Not in the season, since no round was played",
};

let listing = null, season = null, opened = null, visits = 0;

const spoken = (day) => new Date(`${day}T12:00`).toLocaleDateString([], { day: "numeric", month: "long", year: "numeric" });
const dateField = (label, day, required) => h("label", label, h("input", { type: "date", name: "date", value: day, required, min: "1990-01-01", max: "9999-12-31" }));

async function change(action) {
  const done = await act(action, undefined, "/nights", SLOWLY);
  if (done) refresh();
  return done;
}

const changeDate = ({ key, day }) => dialog("When was this night?", dateField("Date", day, true),
  { yes: "Save", answer: (fields) => change({ do: "date", night: key, date: fields.get("date") }) });

const chooseStart = () => dialog("When does the season start?",
  [dateField("First day", season.starts, false), h("p.soft", "Earlier nights stay on the box. With no day, every night counts.")],
  { yes: "Save", answer: (fields) => change({ do: "season_starts", date: fields.get("date") || null }) });

const nameGuests = ({ id, key, unnamed }) => id === room.game?.id ? giveNames(unnamed).then((done) => done && refresh())
  : askNames(unnamed, (names) => change({ do: "names", night: key, names }));

const correct = ({ key }) => correctNight(`/nights/${key}`, (entry) => change({ do: "correct", night: key, entry }));

async function resume({ key }) {
  if (!(await change({ do: "resume", night: key }))) return;
  toast("It is back in play, and its printed codes still work.");
  page.show("tonight", true);
}

function standing({ id, day, over, not_counted: why }) {
  if (over && why) return h("small", NOT_COUNTED[why] ?? why);
  if (season?.outside.some(({ game }) => game === id)) return h("small", "Before this season");
  const placed = !season?.left_out.some(({ game }) => game === id);
  return over && !day && h("small.problem", placed ? "Check the date" : "Check the date, to count it in the season");
}

function night(game) {
  const { id, key, title, day, mode, players, over, winners, rounds, practice, text, taking_cards: takingCards } = game;
  const earlier = id !== room.game?.id, aside = earlier && !over;
  const outcome = aside && takingCards ? "Put aside before its cards were in" : aside ? `Put aside after ${counted(rounds, "round")}` : !over ? "In play"
    : winners.length > 0 && `${mode === "party" ? "Most wins" : "Won by"}: ${listed(winners, 4)}`;
  const onclick = (event) => (event.preventDefault(), (opened = opened === key ? null : key), draw());
  return h("details.card.night", { "data-key": key, open: opened === key },
    h("summary", { onclick }, h("b", title || (mode === "party" ? "Party" : "Table game")),
      h("small", [day ? spoken(day) : "Date unsure", counted(players, "player")].join(" · ")), outcome && h("small", outcome), standing(game)),
    h(".stack", text && shareButton(text),
      earlier && (aside || takingCards) && h(".row", actionButton(".go", "Resume", () => resume(game)),
        !takingCards && actionButton("", "End it as it stands", () => change({ do: "end", night: key }))),
      h(".row", downloads(id), game.unnamed.length > 0 && actionButton("", "Give names", () => nameGuests(game)),
        mode === "party" && actionButton("", "Correct a result", () => correct(game)),
        actionButton("", "Change the date", () => changeDate(game)),
        actionButton("", practice ? "Count it after all" : "Mark as practice", () => change({ do: "practice", night: key, practice: !practice })))));
}

function seasonCard() {
  if (!season) return parts.note("The season", "The box is adding it up…");
  const { nights, starts, players, records, check_dates: unsure, left_out: leftOut, no_card: noCard } = season;
  const rows = players.map(({ name, nights, wins, buncos, prizes }) => ["", noCard[name] > 0 ? `${name}*` : name, nights, wins, buncos, prizes]);
  const record = ([kind, { count, holders }]) => holders.length > 0 &&
    h("li", h("small", RECORDS[kind] ?? kind), `${count}, by ${listed([...new Set(holders.map(({ name }) => name))], 4)}`);
  const damaged = leftOut.filter(({ why }) => why === "damaged").length, doubtful = unsure.length + leftOut.filter(({ why }) => why === "its date is unclear").length;
  return h("section.card.stack.season", h("h2", nights ? `The season: ${counted(nights, "night")}` : "The season"),
    starts && h("p.soft", `Since ${spoken(starts)}`),
    doubtful > 0 && h("p.problem", `The box is unsure of the date of ${counted(doubtful, "game")}. See below.`),
    damaged > 0 && h("p.problem", `${counted(damaged, "game")} cannot be read. A backup may have it whole.`),
    nights ? [parts.figures(["Player", "Nights", "Won", "Buncos", "Prizes"], rows),
      Object.keys(noCard).length > 0 && h("p.soft", "* She handed in no card on a night, so her figures leave it out."), h("ul.picks", Object.entries(records).map(record))]
      : h("p.soft", "It starts with the first finished game whose players have names."),
    h(".row", nights > 0 && button("", "The season to print", () => download(`/season.pdf?paper=${usualPaper()}`, "season.pdf")),
      actionButton("", "When it starts", chooseStart)));
}

async function showEarlier() {
  const { games, earlier } = await hostRequest(`/nights?before=${listing.earlier}`, SLOWLY);
  listing = { ...listing, games: [...listing.games, ...games], earlier };
  draw();
}

const show = (...content) => paint(byId("past"), h(".stack.narrow", content));

function draw() {
  const { games, earlier, backup_due: due } = listing;
  show(h(".stack", due && backupReminder(refresh)), seasonCard(),
    h(".stack", games.length ? [h("h2", "Past nights"), games.map(night)] : parts.note("Past nights", "There are none yet."),
      earlier && actionButton("", "Earlier games", showEarlier)),
    backupCard(listing.stored > 0, openPast));
}

// What is on show stays until the box has answered, so that the host keeps her place.
async function refresh() {
  const visit = ++visits, wanted = listing?.games.length ?? 0;
  try {
    const found = await hostRequest("/nights", SLOWLY);
    if (visit !== visits) return;
    listing = found;
    while (listing.earlier && listing.games.length < wanted) await showEarlier();
    draw();
    const added = await hostRequest("/season", SLOWLY);
    if (visit !== visits) return;
    season = added;
    draw();
  } catch (refusal) {
    // A damaged journal is just when a restore is wanted.
    if (visit === visits) show(h("p.banner", refusal.message), backupCard(true, openPast));
  }
}

export function openPast() {
  listing = season = opened = null;
  show(h("p.centre.soft", "The box is looking through its games…"));
  return refresh();
}
