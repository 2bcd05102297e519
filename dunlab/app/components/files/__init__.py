"""Files on their way in and out: uploads, downloads and the export panel."""
