/** One reader for each kind of file. Each adds to the same facts, and none assumes anything. */
package metasim.importers.formats;
