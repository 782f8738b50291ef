package metasim.importers.series;

/** The text of one cell, without the spaces around it, and its line and column, from 1. */
record Cell(String text, int line, int column) {}
