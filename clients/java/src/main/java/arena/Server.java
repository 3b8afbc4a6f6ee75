package arena;

import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.ChannelOption;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import java.io.File;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.util.concurrent.TimeUnit;

/**
 * Where the referee or the rules service is, and how to reach it.
 *
 * @param address {@code unix:/path} or {@code host:port}
 * @param trusted empty for no TLS, {@code system}, or the name of a PEM file
 */
record Server(String address, String trusted) {
  private static final String UNIX = "unix:";

  boolean isRemote() {
    return !address.startsWith(UNIX);
  }

  ManagedChannel dial() throws IOException {
    NettyChannelBuilder channel = isRemote() ? remote() : local();
    return channel
        .proxyDetector(target -> null)
        .maxInboundMessageSize(Integer.MAX_VALUE)
        .directExecutor()
        .disableRetry()
        .build();
  }

  String describe(Status status) {
    String cause = status.getCause() == null ? "" : " (" + status.getCause().getMessage() + ")";
    return "%s: %s: %s%s".formatted(address, status.getCode(), status.getDescription(), cause);
  }

  /** No pings: they would time out while a sandboxed bot is paused. */
  private NettyChannelBuilder local() {
    // Otherwise Netty warns that a sandbox has no network card to take an id from.
    System.setProperty("io.netty.machineId", "02:00:00:00:00:01");
    var socket = UnixDomainSocketAddress.of(address.substring(UNIX.length()));
    return NettyChannelBuilder.forAddress(socket, InsecureChannelCredentials.create())
        .channelType(NioDomainSocketChannel.class, UnixDomainSocketAddress.class)
        .eventLoopGroup(new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory()))
        .withOption(ChannelOption.SO_KEEPALIVE, null)
        .overrideAuthority("localhost");
  }

  private NettyChannelBuilder remote() throws IOException {
    return NettyChannelBuilder.forTarget(address, credentials())
        .keepAliveTime(10, TimeUnit.SECONDS);
  }

  private ChannelCredentials credentials() throws IOException {
    if (trusted.isEmpty()) {
      return InsecureChannelCredentials.create();
    }
    if (trusted.equals("system")) {
      return TlsChannelCredentials.create();
    }
    try {
      return TlsChannelCredentials.newBuilder().trustManager(new File(trusted)).build();
    } catch (IOException error) {
      throw new IOException("ARENA_TLS must be `system` or a certificate: " + error.getMessage());
    }
  }
}
