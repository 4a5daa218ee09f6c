"""Every word that the app says, in English and Chinese."""
