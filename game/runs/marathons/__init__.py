"""Several levels on one timer: the courses, and the file that holds a whole marathon."""
