/** Reads MetadataRequest rates from the exports of Grafana and Prometheus. */
package metasim.importers.series;
