/** One file to read, wherever it lives. Plain data, so it can cross threads, and it can be read more than once. */
export interface Source {
  /** As shown in a report: the path as given or found, `~` for home, `a.zip!member` inside a ZIP. */
  name: string;
  /** Its stored size in bytes, to share out work. */
  size: number;
  /** The user named this very file, and it was not found in a folder or an archive. */
  named: boolean;
  /** Set inside a ZIP: the archive's name as shown, and the member's own path in it. */
  member?: { archive: string; path: string };
  location: Location;
}

/** Bytes that can be read at any position. */
export type Store =
  /** `length` is the size when it was found, so that a growing file is the same at every reading. */
  | { kind: 'file'; path: string; length?: number }
  | { kind: 'memory'; bytes: Uint8Array }
  /** A part of the temporary file that holds large piped or downloaded input. */
  | { kind: 'spool'; fd: number; start: number; length: number };

/** Where a ZIP member's data lies, so that it is read without listing the archive again. */
export interface Member {
  kind: 'member';
  archive: Store;
  start: number;
  length: number;
  deflated: boolean;
  unpackedLength: number;
  crc: number;
}

export type Location = Store | Member;
