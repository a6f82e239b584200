COPY Concept FROM $rows
