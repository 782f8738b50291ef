package metasim.studies.random;

/** How hard a random scenario is on its clients. */
enum Temper {
  /** Settings near their defaults, and every fault ends. Everyone must then recover. */
  MILD,
  /** Any valid setting, zeros and maxima included, and faults that may last. */
  WILD
}
