COPY AnnotationSet FROM $rows
