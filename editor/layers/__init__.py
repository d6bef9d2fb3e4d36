"""Brings whole layers into an effect: new ones, pasted ones and another effect's."""
