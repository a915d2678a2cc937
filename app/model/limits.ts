export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

/** Per side. The largest published wheels unpack to about 6 GB. */
export const MAX_UNPACKED_BYTES = 16 * GIB;

/** Per side, folders included. */
export const MAX_ENTRIES = 1_000_000;

/** Folders inside folders. Trees are walked recursively, so depth must be bounded. */
export const MAX_PATH_DEPTH = 256;

/** Four times the longest path that Linux can open. */
export const MAX_PATH_BYTES = 16 * KIB;

/** Archives inside archives, and compression inside compression. */
export const MAX_NESTING = 4;

/** A larger file is never held whole: it is compared in chunks, and gets no line diff. */
export const MAX_WHOLE_FILE_BYTES = 128 * MIB;

/** A line diff keeps about 40 bytes for each line of each side. */
export const MAX_DIFF_LINES = 5_000_000;

/** A larger file is not read as a program. A syntax tree takes up to fifty times the size of its text. */
export const MAX_READ_BYTES = 32 * MIB;

/** Changed Go, Rust, Java and Ruby, both sides together. Reading all of a generated module takes minutes. */
export const MAX_GRAMMAR_BYTES = 40 * MIB;

/** A listing of a repository. A few small trees that name each other can stand for billions of files. */
export const MAX_GIT_OUTPUT_BYTES = 256 * MIB;
