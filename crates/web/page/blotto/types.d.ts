export interface Result {
  plan: number[];
  wins: number;
  ties: number;
  losses: number;
  score: number;
}

export interface Standing extends Result {
  rank: number;
  row: number;
  name?: string;
}

export interface Score extends Result {
  rank: number;
  entries: number;
}

export interface Best extends Result {
  rank: number | null;
  bound: number;
  proved: boolean;
}

export interface Rules {
  values: number[];
  soldiers: number;
  step: number;
}

export interface Tournament {
  standings: Standing[];
  skipped: { row: number; line: number; reason: string }[];
  warnings: string[];
  rules: Rules;
  csv: string;
}

/** What `scout` made of a contest's picture. `file` holds the entries. */
export interface Scouted {
  file: string;
  status: string[];
  warnings: string[];
  best: Best;
}

/** A file of entries and the rules, as requests name them. */
export type Contest = Record<string, string>;
