"""The steps that rolling and ruling are made of. Actions call them, inside `writing`."""
