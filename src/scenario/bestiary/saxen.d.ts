declare module 'saxen' {
  type DecodeEntities = (text: string) => string;

  export class Parser {
    on(
      event: 'openTag',
      listener: (name: string, attributes: () => Record<string, string>, decode: DecodeEntities) => void,
    ): void;
    on(event: 'text', listener: (text: string, decode: DecodeEntities) => void): void;
    on(event: 'closeTag' | 'cdata', listener: (text: string) => void): void;
    /** Throws if the XML is not well formed. */
    parse(xml: string): void;
  }
}
