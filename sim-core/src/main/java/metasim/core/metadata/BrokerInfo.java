package metasim.core.metadata;

/**
 * A broker and its advertised address.
 *
 * @param index its position in the scenario's list of brokers, so that arrays can stand in for maps
 */
public record BrokerInfo(int id, int index, Address address) {
  @Override
  public String toString() {
    return "broker-" + id;
  }
}
