package metasim.scenarios.readers;

/** A topic or a fleet, with the entry of the file that it came from. */
record Declared<T>(Fields fields, T spec) {}
