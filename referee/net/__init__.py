"""The referee on the network: the gRPC server, and what gives a `Match` real time."""
