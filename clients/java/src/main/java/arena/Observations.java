package arena;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.io.UncheckedIOException;
import java.util.List;
import pyramidarena.v1.AmbushObservation;
import pyramidarena.v1.CaptureTheFlagObservation;
import pyramidarena.v1.InfiltrateObservation;
import pyramidarena.v1.JsonObservation;
import pyramidarena.v1.MartianStrategoObservation;
import pyramidarena.v1.PyramidBallObservation;

/** The observations that this bot can decode. To play a plug-in's game, add its type here. */
final class Observations {
  static final List<Message> KNOWN =
      List.of(
          AmbushObservation.getDefaultInstance(),
          CaptureTheFlagObservation.getDefaultInstance(),
          InfiltrateObservation.getDefaultInstance(),
          JsonObservation.getDefaultInstance(),
          MartianStrategoObservation.getDefaultInstance(),
          PyramidBallObservation.getDefaultInstance());

  private Observations() {}

  static Message unpack(Any packed) {
    for (Message known : KNOWN) {
      if (packed.isSameTypeAs(known)) {
        try {
          return known.getParserForType().parseFrom(packed.getValue());
        } catch (InvalidProtocolBufferException error) {
          throw new UncheckedIOException(error);
        }
      }
    }
    return packed;
  }
}
