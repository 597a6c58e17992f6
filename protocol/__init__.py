"""What server and viewers share: messages, records, looks and the live set. No sockets, no GPU."""
