// The lines that the server sends, as far as the page reads them. See docs/json.md and docs/browser.md.

export type Parts = (string | { card: string } | { label: string })[];

export interface Welcome {
  type: "welcome";
  table: string | null;
  name: string;
  message: string;
  need: "name" | "code" | "nothing";
  longest_name: number;
}

export interface Seat {
  name: string;
  level: string;
  present: boolean;
  asleep: boolean;
  stand_in: boolean;
  ready: boolean;
}

export interface Standing {
  place: number;
  name: string;
  key: string;
  rating: number;
  provisional: boolean;
  change: number;
  games: number;
  wins: number;
}

export interface Table {
  type: "table";
  phase: "connecting" | "lobby" | "dealing" | "playing" | "between" | "over" | "ended";
  seat: number | null;
  seats: Seat[];
  scores: number[];
  verdicts: string[];
  settings: { name: string; rules: { seats: number } };
  code: string | null;
  web: string[];
  ladder: Standing[] | null;
}

export interface View {
  type: "view";
  turn: number;
  has_drawn: boolean;
  hand: string[];
  upcard: string | null;
  discards: string[];
  melds: string[][];
  stands_for: (string | null)[][];
  hand_sizes: number[];
  stock_size: number;
}

export interface Turn {
  type: "turn";
  legal_moves: string[];
}

export interface Button {
  command: string;
  label: string;
  confirm: string | null;
}

export interface MenuItem extends Button {
  help: string;
  options: [words: string, label: string][];
}

export interface Controls {
  type: "controls";
  stage: string[];
  wild: string[];
  status: Parts;
  /** For a screen that the status is too long for. */
  brief: string | null;
  /** While the status counts down: what it said at the start, which no tick changes. */
  countdown: string | null;
  is_held_up: boolean;
  actions: Button[];
  menu: MenuItem[];
  only_watches: boolean;
  key: string;
  other_tables: [number: number, label: string][];
  can_move: boolean;
  can_hint: boolean;
  notes: string[][];
  kept: (string | null)[];
  groups: string[][];
  drawn: string | null;
  guide: Parts | null;
}

export interface Choice {
  name: string;
  label: string;
  help: string;
  value: string;
  options: string[];
  accepts: string | null;
  is_first: boolean;
}

export interface Setup {
  type: "setup";
  about: Parts[];
  rules: Parts[];
  choices: Choice[];
  preferences: Choice[];
  colours: string;
  bell: boolean;
  onlookers: string[];
  qr: string[];
  caution: string;
  provisional: string;
  card_names: Record<string, string>;
  longest_chat: number;
}

export interface RoundSummary {
  headline: string;
  sum: string | null;
  verdict: string;
  is_verified: boolean;
  winner: number | null;
  names: string[];
  hands: string[][];
  /** Of each hand's face-up cards. */
  worth: number[];
  face_down: number[];
  melds: string[][];
}

export interface Sheet {
  type: "sheet";
  rows: string[][];
  notes: string[];
  round: RoundSummary | null;
  result: string | null;
  ladder: string[];
  winners: number[];
}

export interface NewsItem {
  speaker: string | null;
  parts: Parts[];
  stress: boolean;
}

export interface Moved {
  type: "event";
  event: "moved";
  seat: number;
  move: string;
  taken: string | null;
  freed: string | null;
}

export interface Failure {
  type: "error";
  message: string;
  fatal: boolean;
  parts?: Parts[];
  choices?: string[];
}

export type Line =
  | Welcome
  | Table
  | View
  | Turn
  | Controls
  | Setup
  | Sheet
  | Moved
  | Failure
  | { type: "event"; event: "dealt" | "round_ended" }
  | { type: "news"; items: NewsItem[] }
  | ({ type: "news_item" } & NewsItem)
  | { type: "reply"; title: string; parts: Parts[]; standings?: Standing[] }
  | { type: "closed"; message: string }
  | { type: "pong" };

/** The lines that every screen at a table is drawn from. */
export interface AtTable {
  table: Table;
  controls: Controls;
  setup: Setup;
  sheet: Sheet;
}
