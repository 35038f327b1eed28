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

export type Location = { kind: 'file'; path: string } | { kind: 'memory'; bytes: Uint8Array };
