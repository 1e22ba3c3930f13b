"""The course in Chinese. English is the only source, and the catalogues in zh/ translate it."""
