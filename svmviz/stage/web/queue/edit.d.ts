/** A change to the visitor's decks, as places.py and decks/shelf.py read it. */
type Edit = Change & {
  does: string;
  slides?: string[];
  /** Of the slide that it makes. */
  name?: string;
  language?: string;
  part?: string;
  text?: string;
  position?: number;
  controls?: string[] | null;
  table?: boolean;
  lessons?: string[];
  file?: string;
  content?: string;
};
