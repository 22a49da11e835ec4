"""What the tests share: oracles, vectors, machines and cases."""
