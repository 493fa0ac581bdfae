// An interface that declares nothing.
