package metasim.core.cluster.broker.socket;

import java.util.ArrayList;
import java.util.List;
import metasim.core.network.Connection;

/**
 * A broker's accepted connections, by network thread. A connection's slot number encodes both its
 * thread and its position in that thread's list, so that millions of connections need no map.
 */
final class ConnectionTable {
  static final int NO_SLOT = -1;

  private final List<List<Connection>> byThread = new ArrayList<>();
  private int size;

  ConnectionTable(int threads) {
    for (int thread = 0; thread < threads; thread++) {
      byThread.add(new ArrayList<>());
    }
  }

  int size() {
    return size;
  }

  int threadOf(Connection connection) {
    return Math.max(connection.serverSlot(), 0) % byThread.size();
  }

  void add(Connection connection, int thread) {
    List<Connection> connections = byThread.get(thread);
    connection.setServerSlot(connections.size() * byThread.size() + thread);
    connections.add(connection);
    size++;
  }

  /** Returns false if it was not there. */
  boolean remove(Connection connection) {
    int slot = connection.serverSlot();
    if (slot == NO_SLOT) {
      return false;
    }
    List<Connection> connections = byThread.get(threadOf(connection));
    Connection last = connections.remove(connections.size() - 1);
    if (last != connection) {
      connections.set(slot / byThread.size(), last);
      last.setServerSlot(slot);
    }
    connection.setServerSlot(NO_SLOT);
    size--;
    return true;
  }

  List<Connection> snapshot() {
    List<Connection> all = new ArrayList<>(size);
    byThread.forEach(all::addAll);
    return all;
  }
}
