package metasim.core.event;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClientSentencesTest {
  @Test
  void everyEventHasASentence() {
    assertThat(ClientSentences.WORDING)
        .containsOnlyKeys(ClientEvent.class.getPermittedSubclasses());
  }
}
