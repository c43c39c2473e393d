"""Other software that a service drives. A dead target never delays recognition."""
